<?xml version="1.0" encoding="utf-8"?>
<Behavior Version="5" NoError="true">
  <Node Class="Behaviac.Design.Nodes.Behavior" AgentType="Sentry" Blackboard="Watch" Domains="" Enable="true" HasOwnPrefabData="false" Id="-1" PrefabName="" PrefabNodeId="-1" TidyExits="true">
    <Comment Background="NoColor" Text="" />
    <Parameters>
      <Parameter Name="shots" Type="System.Int32" DefaultValue="4" DisplayName="shots" Desc="" Display="true" />
    </Parameters>
    <DescriptorRefs value="0:" />
    <Connector Identifier="GenericChildren">
      <Node Class="PluginBehaviac.Nodes.Selector" Enable="true" HasOwnPrefabData="false" Id="0" PrefabName="" PrefabNodeId="-1">
        <Comment Background="NoColor" Text="" />
        <Attachment Class="Espalier.Service" Deviation="const float 0" Enable="true" EveryTick="false" Id="1" Interval="const float 200" Operator="Add" Opl="int @Key.Watch::beats" Opr1="int @Key.Watch::beats" Opr2="const int 1" PrefabAttachmentId="-1" RestartTimer="false" TickOnStart="true" />
        <Connector Identifier="GenericChildren">
          <Node Class="PluginBehaviac.Nodes.Sequence" Enable="true" HasOwnPrefabData="false" Id="2" PrefabName="" PrefabNodeId="-1">
            <Comment Background="Red" Text="Before all else" Label="迎敌" />
            <Attachment Class="Espalier.BlackboardGuard" Enable="true" Id="3" Notify="OnResultChange" ObserverAborts="LowerPriority" Operator="IsSet" Opl="bool @Key.Watch::alarm" Opr2="&quot;&quot;" PrefabAttachmentId="-1" />
            <Connector Identifier="GenericChildren">
              <Node Class="PluginBehaviac.Nodes.Sequence" Enable="true" HasOwnPrefabData="false" Id="4" PrefabName="../Prefabs/salute" PrefabNodeId="0">
                <Comment Background="NoColor" Text="Prefab[salute]" />
                <Connector Identifier="GenericChildren">
                  <Node Class="PluginBehaviac.Nodes.Action" HasOwnPrefabData="false" Id="5" PrefabName="../Prefabs/salute" PrefabNodeId="1">
                    <Comment Background="NoColor" Text="" />
                  </Node>
                  <Node Class="PluginBehaviac.Nodes.Action" Enable="true" HasOwnPrefabData="true" Id="6" Method="Self.Sentry::Say(&quot;站住&quot;)" PrefabName="../Prefabs/salute" PrefabNodeId="2" ResultFunctor="&quot;&quot;" ResultOption="BT_SUCCESS">
                    <Comment Background="NoColor" Text="" />
                  </Node>
                </Connector>
              </Node>
              <Node Class="Espalier.Custom.Volley" Arg.shots="int Self.Sentry::shots" Enable="true" HasOwnPrefabData="false" Id="7" PrefabName="" PrefabNodeId="-1">
                <Comment Background="NoColor" Text="" />
              </Node>
              <Node Class="Espalier.SetBool" Enable="true" HasOwnPrefabData="false" Id="8" Opl="bool @Key.Watch::alarm" Opr="const bool false" PrefabName="" PrefabNodeId="-1">
                <Comment Background="NoColor" Text="" />
              </Node>
            </Connector>
          </Node>
          <Node Class="Behaviac.Design.Nodes.ReferencedBehavior" Enable="true" HasOwnPrefabData="false" Id="9" PrefabName="" PrefabNodeId="-1" ReferenceBehavior="const string &quot;rounds/visit&quot;" Task="Self.Sentry::Visit(Tower)">
            <Comment Background="NoColor" Text="" />
          </Node>
          <Node Class="PluginBehaviac.Nodes.Noop" Enable="false" HasOwnPrefabData="false" Id="10" PrefabName="" PrefabNodeId="-1">
            <Comment Background="NoColor" Text="" />
          </Node>
          <Node Class="PluginBehaviac.Nodes.Noop" Enable="true" HasOwnPrefabData="false" Id="11" PrefabName="" PrefabNodeId="-1">
            <Comment Background="NoColor" Text="" />
          </Node>
          <Node Class="PluginBehaviac.Nodes.Noop" Enable="true" HasOwnPrefabData="false" Id="12" PrefabName="" PrefabNodeId="-1">
            <Comment Background="NoColor" Text="" Silenced="unreachable" />
          </Node>
        </Connector>
      </Node>
    </Connector>
    <Detached>
      <Node Class="PluginBehaviac.Nodes.Action" DetachedX="120" DetachedY="-41" Enable="false" HasOwnPrefabData="false" Id="13" Method="Self.Sentry::Whistle()" PrefabName="" PrefabNodeId="-1" ResultFunctor="&quot;&quot;" ResultOption="BT_SUCCESS">
        <Comment Background="NoColor" Text="" />
      </Node>
    </Detached>
  </Node>
</Behavior>