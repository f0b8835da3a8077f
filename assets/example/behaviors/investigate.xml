<?xml version="1.0" encoding="utf-8"?>
<Behavior Version="5" NoError="true">
  <Node Class="Behaviac.Design.Nodes.Behavior" AgentType="Guard" Domains="" Enable="true" HasOwnPrefabData="false" Id="-1" PrefabName="" PrefabNodeId="-1" TidyExits="true">
    <Comment Background="NoColor" Text="" />
    <Parameters>
      <Parameter Name="_$local_task_param_$_0" Type="System.Single" DefaultValue="0" DisplayName="speed" Desc="Metres a second." Display="false" />
    </Parameters>
    <DescriptorRefs value="0:" />
    <Connector Identifier="GenericChildren">
      <Node Class="PluginBehaviac.Nodes.Task" Enable="true" HasOwnPrefabData="false" Id="0" PrefabName="" PrefabNodeId="-1" Prototype="Self.Guard::Investigate(0)">
        <Comment Background="Violet" Text="The caller says how fast to search" />
        <Connector Identifier="GenericChildren">
          <Node Class="PluginBehaviac.Nodes.Sequence" Enable="true" HasOwnPrefabData="false" Id="1" PrefabName="" PrefabNodeId="-1">
            <Comment Background="NoColor" Text="" />
            <Connector Identifier="GenericChildren">
              <Node Class="PluginBehaviac.Nodes.DecoratorLoop" Count="const int 2" DecorateWhenChildEnds="true" DoneWithinFrame="false" Enable="true" HasOwnPrefabData="false" Id="2" PrefabName="" PrefabNodeId="-1">
                <Comment Background="NoColor" Text="" />
                <Connector Identifier="GenericChildren">
                  <Node Class="PluginBehaviac.Nodes.Action" Enable="true" HasOwnPrefabData="false" Id="3" Method="Self.Guard::Search(float Self.Guard::_$local_task_param_$_0)" PrefabName="" PrefabNodeId="-1" ResultFunctor="&quot;&quot;" ResultOption="BT_INVALID">
                    <Comment Background="NoColor" Text="" />
                    <Attachment Class="PluginBehaviac.Events.Effector" Enable="true" Id="4" Operator="Sub" Opl="int Self.Guard::stamina" Opr1="int Self.Guard::stamina" Opr2="const int 15" Phase="Success" PrefabAttachmentId="-1" />
                  </Node>
                </Connector>
              </Node>
              <Node Class="PluginBehaviac.Nodes.Sequence" HasOwnPrefabData="false" Id="5" PrefabName="../Prefabs/keep_watch" PrefabNodeId="100">
                <Comment Background="Gray" Text="Prefab[keep_watch]" />
              </Node>
              <Node Class="PluginBehaviac.Nodes.Action" Enable="true" HasOwnPrefabData="false" Id="6" Method="Self.Guard::Say(&quot;Only a cat.&quot;)" PrefabName="" PrefabNodeId="-1" ResultFunctor="&quot;&quot;" ResultOption="BT_SUCCESS">
                <Comment Background="NoColor" Text="" />
              </Node>
            </Connector>
          </Node>
        </Connector>
      </Node>
    </Connector>
  </Node>
</Behavior>