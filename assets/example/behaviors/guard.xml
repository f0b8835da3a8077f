<?xml version="1.0" encoding="utf-8"?>
<Behavior Version="5" NoError="true">
  <Node Class="Behaviac.Design.Nodes.Behavior" AgentType="Guard" Domains="" Enable="true" HasOwnPrefabData="false" Id="-1" PrefabName="" PrefabNodeId="-1" TidyExits="true">
    <Comment Background="NoColor" Text="" />
    <DescriptorRefs value="0:" />
    <Connector Identifier="GenericChildren">
      <Node Class="PluginBehaviac.Nodes.SelectorLoop" Enable="true" HasOwnPrefabData="false" Id="0" PrefabName="" PrefabNodeId="-1" ResetChildren="false">
        <Comment Background="NoColor" Text="Higher branches interrupt lower ones" />
        <Connector Identifier="GenericChildren">
          <Node Class="PluginBehaviac.Nodes.WithPrecondition" Enable="true" HasOwnPrefabData="false" Id="1" PrefabName="" PrefabNodeId="-1">
            <Comment Background="Red" Text="Something is wrong" />
            <Connector Identifier="Precondition">
              <Node Class="PluginBehaviac.Nodes.Or" Enable="true" HasOwnPrefabData="false" Id="2" PrefabName="" PrefabNodeId="-1">
                <Comment Background="NoColor" Text="" />
                <Connector Identifier="Conditions">
                  <Node Class="PluginBehaviac.Nodes.Condition" Enable="true" HasOwnPrefabData="false" Id="3" Operator="Equal" Opl="Self.Guard::SeesIntruder()" Opr="const bool true" PrefabName="" PrefabNodeId="-1">
                    <Comment Background="NoColor" Text="" />
                  </Node>
                  <Node Class="PluginBehaviac.Nodes.Condition" Enable="true" HasOwnPrefabData="false" Id="4" Operator="GreaterEqual" Opl="int Self.Guard::alertness" Opr="const int 60" PrefabName="" PrefabNodeId="-1">
                    <Comment Background="NoColor" Text="" />
                  </Node>
                </Connector>
              </Node>
            </Connector>
            <Connector Identifier="Action">
              <Node Class="PluginBehaviac.Nodes.Sequence" Enable="true" HasOwnPrefabData="false" Id="5" PrefabName="" PrefabNodeId="-1">
                <Comment Background="NoColor" Text="" />
                <Connector Identifier="GenericChildren">
                  <Node Class="PluginBehaviac.Nodes.Action" Enable="true" HasOwnPrefabData="false" Id="6" Method="Self.Guard::Say(&quot;Who goes there?&quot;)" PrefabName="" PrefabNodeId="-1" ResultFunctor="&quot;&quot;" ResultOption="BT_SUCCESS">
                    <Comment Background="NoColor" Text="" />
                  </Node>
                  <Node Class="Behaviac.Design.Nodes.ReferencedBehavior" Enable="true" HasOwnPrefabData="false" Id="7" PrefabName="" PrefabNodeId="-1" ReferenceBehavior="const string &quot;investigate&quot;" Task="Self.Guard::Investigate(2.5)">
                    <Comment Background="NoColor" Text="" />
                  </Node>
                  <Node Class="PluginBehaviac.Nodes.Assignment" CastRight="false" Enable="true" HasOwnPrefabData="false" Id="8" Opl="int Self.Guard::alertness" Opr="const int 0" PrefabName="" PrefabNodeId="-1">
                    <Comment Background="NoColor" Text="" />
                  </Node>
                </Connector>
              </Node>
            </Connector>
          </Node>
          <Node Class="PluginBehaviac.Nodes.WithPrecondition" Enable="true" HasOwnPrefabData="false" Id="9" PrefabName="" PrefabNodeId="-1">
            <Comment Background="Blue" Text="Tired: take a rest" />
            <Connector Identifier="Precondition">
              <Node Class="PluginBehaviac.Nodes.Condition" Enable="true" HasOwnPrefabData="false" Id="10" Operator="Less" Opl="int Self.Guard::stamina" Opr="const int 30" PrefabName="" PrefabNodeId="-1">
                <Comment Background="NoColor" Text="" />
              </Node>
            </Connector>
            <Connector Identifier="Action">
              <Node Class="PluginBehaviac.Nodes.Sequence" Enable="true" HasOwnPrefabData="false" Id="11" PrefabName="" PrefabNodeId="-1">
                <Comment Background="NoColor" Text="" />
                <Connector Identifier="GenericChildren">
                  <Node Class="PluginBehaviac.Nodes.Action" Enable="true" HasOwnPrefabData="false" Id="12" Method="Self.Guard::MoveTo(Barracks)" PrefabName="" PrefabNodeId="-1" ResultFunctor="&quot;&quot;" ResultOption="BT_INVALID">
                    <Comment Background="NoColor" Text="" />
                  </Node>
                  <Node Class="PluginBehaviac.Nodes.Wait" Enable="true" HasOwnPrefabData="false" Id="13" PrefabName="" PrefabNodeId="-1" Time="const float 800">
                    <Comment Background="NoColor" Text="" />
                  </Node>
                  <Node Class="PluginBehaviac.Nodes.Assignment" CastRight="false" Enable="true" HasOwnPrefabData="false" Id="14" Opl="int Self.Guard::stamina" Opr="const int 100" PrefabName="" PrefabNodeId="-1">
                    <Comment Background="NoColor" Text="" />
                  </Node>
                </Connector>
              </Node>
            </Connector>
          </Node>
          <Node Class="PluginBehaviac.Nodes.WithPrecondition" Enable="true" HasOwnPrefabData="false" Id="15" PrefabName="" PrefabNodeId="-1">
            <Comment Background="Green" Text="All quiet: patrol" />
            <Connector Identifier="Precondition">
              <Node Class="PluginBehaviac.Nodes.True" Enable="true" HasOwnPrefabData="false" Id="16" PrefabName="" PrefabNodeId="-1">
                <Comment Background="NoColor" Text="" />
              </Node>
            </Connector>
            <Connector Identifier="Action">
              <Node Class="PluginBehaviac.Nodes.Sequence" Enable="true" HasOwnPrefabData="false" Id="17" PrefabName="" PrefabNodeId="-1">
                <Comment Background="NoColor" Text="" />
                <Connector Identifier="GenericChildren">
                  <Node Class="PluginBehaviac.Nodes.Action" Enable="true" HasOwnPrefabData="false" Id="18" Method="Self.Guard::MoveTo(Gate)" PrefabName="" PrefabNodeId="-1" ResultFunctor="&quot;&quot;" ResultOption="BT_INVALID">
                    <Comment Background="NoColor" Text="" />
                    <Attachment Class="PluginBehaviac.Events.Effector" Enable="true" Id="19" Operator="Sub" Opl="int Self.Guard::stamina" Opr1="int Self.Guard::stamina" Opr2="const int 15" Phase="Success" PrefabAttachmentId="-1" />
                  </Node>
                  <Node Class="PluginBehaviac.Nodes.Sequence" HasOwnPrefabData="false" Id="20" PrefabName="../Prefabs/keep_watch" PrefabNodeId="100">
                    <Comment Background="Gray" Text="Prefab[keep_watch]" />
                  </Node>
                  <Node Class="PluginBehaviac.Nodes.Action" Enable="true" HasOwnPrefabData="false" Id="21" Method="Self.Guard::MoveTo(Tower)" PrefabName="" PrefabNodeId="-1" ResultFunctor="&quot;&quot;" ResultOption="BT_INVALID">
                    <Comment Background="NoColor" Text="" />
                    <Attachment Class="PluginBehaviac.Events.Effector" Enable="true" Id="22" Operator="Sub" Opl="int Self.Guard::stamina" Opr1="int Self.Guard::stamina" Opr2="const int 15" Phase="Success" PrefabAttachmentId="-1" />
                  </Node>
                </Connector>
              </Node>
            </Connector>
          </Node>
        </Connector>
      </Node>
    </Connector>
  </Node>
</Behavior>